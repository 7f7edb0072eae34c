<?xml version="1.0"?>
<home wallHeight="250">
<compass northDirection="0.5"/>
<level id="a" elevation="0" height="250"/>
<level id="b" elevation="260" height="240"/>
<room level="a" name="Den" floorColor="FF112233"><point x="5" y="5"/><point x="395" y="5"/><point x="395" y="295"/><point x="5" y="295"/></room>
<wall level="a" xStart="0" yStart="0" xEnd="400" yEnd="0" thickness="10" rightSideColor="FFAABBCC"/>
<wall level="a" xStart="400" yStart="0" xEnd="400" yEnd="300" thickness="10" height="240"/>
<wall level="b" xStart="0" yStart="0" xEnd="400" yEnd="0" thickness="10"/>
<wall level="b" xStart="400" yStart="0" xEnd="0" yEnd="0" thickness="10" arcExtent="3"/>
<doorOrWindow level="a" name="Door" x="400" y="150" width="80" depth="10" height="200" angle="1.57" wallThickness="0.8"><sash xAxis="0" startAngle="0" endAngle="-1.57"/></doorOrWindow>
<doorOrWindow level="a" name="Window" x="200" y="0" width="120" depth="10" height="100" elevation="90"/>
<furnitureGroup level="b"><pieceOfFurniture name="Bed" catalogId="eTeks#bed140x190" x="200" y="100" width="140" depth="190" height="50"><material color="FF8E1D1F"/></pieceOfFurniture></furnitureGroup>
<light level="a" name="Lamp" x="50" y="50" width="30" depth="30" height="150"><texture name="Oak"/></light>
</home>
