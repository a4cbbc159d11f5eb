<objecttypes>
  <objecttype name="solid" color="#ff22222a" />
  <objecttype name="one_way" color="#ff8a7a60" />
  <objecttype name="water" color="#ff4a90c0" />
  <objecttype name="hazard" color="#ffc8402f" />
  <objecttype name="spawn" color="#ff20a050" />
  <objecttype name="platform" color="#ffd0a020">
    <property name="route" type="object" default="0" />
    <property name="when" type="string" default="" />
    <property name="speed" type="float" default="0.0" />
    <property name="one_way" type="bool" default="false" />
    <property name="hidden" type="bool" default="false" />
  </objecttype>
  <objecttype name="trap" color="#ffc8402f">
    <property name="when" type="string" default="" />
    <property name="armed" type="bool" default="false" />
  </objecttype>
  <objecttype name="marker" color="#ffd0a020">
    <property name="when" type="string" default="" />
  </objecttype>
  <objecttype name="door" color="#ffd0a020">
    <property name="when" type="string" default="" />
    <property name="needs" type="string" propertytype="needs" default="nothing" />
    <property name="level" type="string" default="" />
    <property name="door" type="string" default="" />
  </objecttype>
  <objecttype name="enemy" color="#ffc8402f">
    <property name="route" type="object" default="0" />
    <property name="when" type="string" default="" />
    <property name="kind" type="string" default="" />
    <property name="route_mode" type="string" propertytype="route_mode" default="back_and_forth" />
    <property name="faces_left" type="bool" default="false" />
    <property name="wave" type="int" default="0" />
  </objecttype>
  <objecttype name="save_point" color="#ffd0a020">
    <property name="when" type="string" default="" />
    <property name="needs" type="string" propertytype="needs" default="nothing" />
  </objecttype>
  <objecttype name="pickup" color="#ffd0a020">
    <property name="when" type="string" default="" />
    <property name="needs" type="string" propertytype="needs" default="nothing" />
    <property name="item" type="string" default="" />
    <property name="price" type="int" default="0" />
  </objecttype>
  <objecttype name="sign" color="#ffd0a020">
    <property name="when" type="string" default="" />
    <property name="text" type="string" default="" />
  </objecttype>
  <objecttype name="cutscene" color="#ffd0a020">
    <property name="when" type="string" default="" />
    <property name="scene" type="string" default="" />
  </objecttype>
  <objecttype name="boss" color="#ffc8402f">
    <property name="when" type="string" default="" />
    <property name="kind" type="string" default="" />
  </objecttype>
  <objecttype name="bounce_pad" color="#ff58a868">
    <property name="when" type="string" default="" />
    <property name="speed" type="float" default="24.0" />
  </objecttype>
  <objecttype name="gate" color="#ff8a7a60">
    <property name="when" type="string" default="" />
    <property name="opens_when" type="string" default="" />
  </objecttype>
  <objecttype name="breakable" color="#ff8a7a60">
    <property name="when" type="string" default="" />
    <property name="hp" type="int" default="1" />
    <property name="form" type="string" default="" />
    <property name="move" type="string" default="" />
    <property name="disguised" type="bool" default="false" />
    <property name="stays_broken" type="bool" default="true" />
    <property name="flag" type="string" default="" />
    <property name="actions" type="string" default="" />
  </objecttype>
  <objecttype name="secret" color="#ff8a7a60">
    <property name="when" type="string" default="" />
  </objecttype>
  <objecttype name="crumbling" color="#ff8a7a60">
    <property name="when" type="string" default="" />
    <property name="delay" type="float" default="0.5" />
    <property name="returns_after" type="float" default="2.0" />
    <property name="one_way" type="bool" default="false" />
  </objecttype>
  <objecttype name="encounter" color="#ffc8402f">
    <property name="when" type="string" default="" />
    <property name="pause" type="float" default="0.8" />
    <property name="active_flag" type="string" default="" />
    <property name="cleared_flag" type="string" default="" />
    <property name="stays_cleared" type="bool" default="true" />
    <property name="on_start" type="string" default="" />
    <property name="on_clear" type="string" default="" />
  </objecttype>
  <objecttype name="switch" color="#ff3d9484">
    <property name="when" type="string" default="" />
    <property name="flag" type="string" default="" />
    <property name="by" type="string" propertytype="by" default="hit_or_use" />
    <property name="duration" type="float" default="0.0" />
    <property name="toggles" type="bool" default="false" />
    <property name="actions" type="string" default="" />
  </objecttype>
  <objecttype name="trigger" color="#ff7b4fa8">
    <property name="when" type="string" default="" />
    <property name="actions" type="string" default="" />
    <property name="on_leave" type="string" default="" />
    <property name="runs" type="string" propertytype="runs" default="each_visit" />
  </objecttype>
  <objecttype name="npc" color="#ff2f7fc1">
    <property name="when" type="string" default="" />
    <property name="dialogue" type="string" default="" />
    <property name="rig" type="string" default="player" />
  </objecttype>
  <objecttype name="scenery" color="#ff66805c">
    <property name="when" type="string" default="" />
    <property name="sprite" type="string" default="" />
    <property name="front" type="bool" default="false" />
    <property name="flipped" type="bool" default="false" />
  </objecttype>
  <objecttype name="light" color="#fff0e0a0">
    <property name="when" type="string" default="" />
    <property name="colour" type="string" default="#ffe9b0" />
    <property name="shape" type="string" propertytype="shape" default="glow" />
  </objecttype>
</objecttypes>
