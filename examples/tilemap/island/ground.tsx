<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="ground.png" width="256" height="128"/>
 <tile id="33">
  <animation><frame tileid="33" duration="400"/><frame tileid="49" duration="400"/><frame tileid="65" duration="400"/><frame tileid="49" duration="400"/></animation>
 </tile>
 <tile id="34">
  <animation><frame tileid="34" duration="400"/><frame tileid="50" duration="400"/><frame tileid="66" duration="400"/><frame tileid="50" duration="400"/></animation>
 </tile>
 <tile id="35">
  <animation><frame tileid="35" duration="400"/><frame tileid="51" duration="400"/><frame tileid="67" duration="400"/><frame tileid="51" duration="400"/></animation>
 </tile>
 <tile id="36">
  <animation><frame tileid="36" duration="400"/><frame tileid="52" duration="400"/><frame tileid="68" duration="400"/><frame tileid="52" duration="400"/></animation>
 </tile>
 <tile id="37">
  <animation><frame tileid="37" duration="400"/><frame tileid="53" duration="400"/><frame tileid="69" duration="400"/><frame tileid="53" duration="400"/></animation>
 </tile>
 <tile id="38">
  <animation><frame tileid="38" duration="400"/><frame tileid="54" duration="400"/><frame tileid="70" duration="400"/><frame tileid="54" duration="400"/></animation>
 </tile>
 <tile id="39">
  <animation><frame tileid="39" duration="400"/><frame tileid="55" duration="400"/><frame tileid="71" duration="400"/><frame tileid="55" duration="400"/></animation>
 </tile>
 <tile id="40">
  <animation><frame tileid="40" duration="400"/><frame tileid="56" duration="400"/><frame tileid="72" duration="400"/><frame tileid="56" duration="400"/></animation>
 </tile>
 <tile id="41">
  <animation><frame tileid="41" duration="400"/><frame tileid="57" duration="400"/><frame tileid="73" duration="400"/><frame tileid="57" duration="400"/></animation>
 </tile>
 <tile id="42">
  <animation><frame tileid="42" duration="400"/><frame tileid="58" duration="400"/><frame tileid="74" duration="400"/><frame tileid="58" duration="400"/></animation>
 </tile>
 <tile id="43">
  <animation><frame tileid="43" duration="400"/><frame tileid="59" duration="400"/><frame tileid="75" duration="400"/><frame tileid="59" duration="400"/></animation>
 </tile>
 <tile id="44">
  <animation><frame tileid="44" duration="400"/><frame tileid="60" duration="400"/><frame tileid="76" duration="400"/><frame tileid="60" duration="400"/></animation>
 </tile>
 <tile id="45">
  <animation><frame tileid="45" duration="400"/><frame tileid="61" duration="400"/><frame tileid="77" duration="400"/><frame tileid="61" duration="400"/></animation>
 </tile>
 <tile id="46">
  <animation><frame tileid="46" duration="400"/><frame tileid="62" duration="400"/><frame tileid="78" duration="400"/><frame tileid="62" duration="400"/></animation>
 </tile>
 <tile id="117">
  <animation><frame tileid="117" duration="300"/><frame tileid="118" duration="300"/><frame tileid="119" duration="300"/><frame tileid="120" duration="300"/></animation>
 </tile>
 <tile id="119">
  <animation><frame tileid="119" duration="350"/><frame tileid="120" duration="350"/><frame tileid="117" duration="350"/><frame tileid="118" duration="350"/></animation>
 </tile>
</tileset>
