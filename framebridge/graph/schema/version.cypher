MERGE (store:FramebridgeStore {name: 'framebridge'})
ON CREATE SET store:Framebridge, store.format = $format;
