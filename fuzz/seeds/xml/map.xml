<map width='2' name="a > b">
 <layer id="1"><data encoding="csv">
1,2,
2,1
</data></layer>
 <group id="2"><object x="1"/><object x="2"/></group><!-- Between. -->
 <layer id="3"><data><![CDATA[0,0]]></data></layer>
 <hint>Pour <b>red</b> first</hint>
</map>
