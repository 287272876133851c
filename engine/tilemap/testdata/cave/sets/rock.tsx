<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <image source="rock.png" width="32" height="32"/>
 <tile id="1" type="slope">
  <objectgroup><object id="1" type="solid" x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup>
 </tile>
 <tile id="2" class="box">
  <properties>
   <property name="heavy" type="bool" value="true"/>
   <property name="hits" type="int" value="1"/>
  </properties>
  <animation><frame tileid="2" duration="100"/><frame tileid="3" duration="50"/></animation>
 </tile>
</tileset>
