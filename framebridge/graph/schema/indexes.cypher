CREATE CONSTRAINT framebridge_store IF NOT EXISTS
FOR (store:FramebridgeStore) REQUIRE store.name IS UNIQUE;

// Indexes, not constraints: a constraint would also bind other people's nodes of these labels.
CREATE INDEX framebridge_frame_id IF NOT EXISTS FOR (n:Frame) ON (n.id);
CREATE INDEX framebridge_frame_name IF NOT EXISTS FOR (n:Frame) ON (n.name);
CREATE INDEX framebridge_frame_resource IF NOT EXISTS FOR (n:Frame) ON (n.resource);
CREATE INDEX framebridge_role_id IF NOT EXISTS FOR (n:Role) ON (n.id);
CREATE INDEX framebridge_unit_lemma IF NOT EXISTS FOR (n:LexicalUnit) ON (n.lemma);
CREATE INDEX framebridge_synset_id IF NOT EXISTS FOR (n:Synset) ON (n.id);
CREATE INDEX framebridge_staged_frame_id IF NOT EXISTS FOR (n:StagedFrame) ON (n.id);
CREATE INDEX framebridge_staged_role_id IF NOT EXISTS FOR (n:StagedRole) ON (n.id);
CALL db.awaitIndexes();
