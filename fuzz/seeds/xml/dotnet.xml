<?xml version="1.0" encoding="utf-16"?>
<Level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <Title>Salt &amp; pepper</Title>
  <Capacity>2</Capacity>
  <Reward xsi:nil="true" />
  <Jars>
    <!-- The left one. -->
    <Jar>
      <Drops>
        <int>1</int>
        <int>2</int> <!-- On top. -->
      </Drops>
    </Jar>
    <Jar>
      <Drops>
        <int>2</int>
      </Drops>
    </Jar>
    <Jar>
      <Drops />
    </Jar>
  </Jars>
</Level>
