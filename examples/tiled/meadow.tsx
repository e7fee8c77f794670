<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="meadow" tilewidth="16" tileheight="16" tilecount="13" columns="13">
 <image source="meadow.png" width="208" height="16"/>
 <tile id="0"><properties><property name="terrain" value="grass"/></properties></tile>
 <tile id="1"><properties><property name="terrain" value="grass"/></properties></tile>
 <tile id="2"><properties><property name="terrain" value="sand"/></properties></tile>
 <tile id="3">
  <properties><property name="terrain" value="deep_water"/></properties>
  <animation>
   <frame tileid="3" duration="250"/>
   <frame tileid="8" duration="250"/>
   <frame tileid="9" duration="250"/>
   <frame tileid="10" duration="250"/>
  </animation>
 </tile>
 <tile id="4"><properties><property name="terrain" value="road"/></properties></tile>
 <tile id="5"><properties><property name="terrain" value="rocky"/></properties></tile>
</tileset>
