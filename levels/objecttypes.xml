<objecttypes>
  <objecttype name="solid" color="#ff22222a" />
  <objecttype name="one_way" color="#ff8a7a60" />
  <objecttype name="water" color="#ff4a90c0" />
  <objecttype name="hazard" color="#ffc8402f" />
  <objecttype name="spawn" color="#ff20a050" />
  <objecttype name="platform" color="#ffd0a020">
    <property name="route" type="object" default="0" />
    <property name="speed" type="float" default="0.0" />
    <property name="one_way" type="bool" default="false" />
    <property name="hidden" type="bool" default="false" />
  </objecttype>
  <objecttype name="trap" color="#ffc8402f">
    <property name="armed" type="bool" default="false" />
  </objecttype>
  <objecttype name="marker" color="#ffd0a020" />
  <objecttype name="door" color="#ffd0a020">
    <property name="needs" type="string" propertytype="needs" default="nothing" />
    <property name="level" type="string" default="" />
    <property name="door" type="string" default="" />
  </objecttype>
  <objecttype name="enemy" color="#ffc8402f">
    <property name="route" type="object" default="0" />
    <property name="kind" type="string" default="" />
    <property name="route_mode" type="string" propertytype="route_mode" default="back_and_forth" />
    <property name="faces_left" type="bool" default="false" />
  </objecttype>
  <objecttype name="save_point" color="#ffd0a020">
    <property name="needs" type="string" propertytype="needs" default="nothing" />
  </objecttype>
  <objecttype name="pickup" color="#ffd0a020">
    <property name="needs" type="string" propertytype="needs" default="nothing" />
    <property name="item" type="string" default="" />
    <property name="price" type="int" default="0" />
  </objecttype>
  <objecttype name="sign" color="#ffd0a020">
    <property name="text" type="string" default="" />
  </objecttype>
  <objecttype name="cutscene" color="#ffd0a020">
    <property name="scene" type="string" default="" />
  </objecttype>
  <objecttype name="boss" color="#ffc8402f">
    <property name="kind" type="string" default="" />
  </objecttype>
</objecttypes>
