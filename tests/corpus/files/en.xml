<?xml version="1.0" encoding="UTF-8"?>
<fullTextAnnotation>
  <sentence ID="1">
    <text>Ada bought a kite.</text>
    <annotationSet frameName="Commerce_buy" luName="buy.v">
      <layer name="target"><label name="Target" start="4" end="9"/></layer>
      <layer name="fe">
        <label name="Buyer" start="0" end="2"/>
        <label name="Goods" start="11" end="16"/>
        <label name="Seller" start="-1" end="-1" itype="DNI"/>
      </layer>
      <layer name="fe"><label name="Buyer" start="0" end="2"/></layer>
    </annotationSet>
  </sentence>
</fullTextAnnotation>
