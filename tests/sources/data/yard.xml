<?xml version="1.0" encoding="UTF-8"?>
<Yard xmlns="urn:yard" xmlns:crew="urn:crew" xmlns:x="urn:other" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <Name>Zürich Vorbahnhof</Name>
  <Values tags="b a b">
    <Price>12.10</Price>
    <Huge>123456789012345678901234567890</Huge>
    <Count>7</Count>
    <Small>-3</Small>
    <Ratio>2.5</Ratio>
    <Ratio>INF</Ratio>
    <Ratio>2.5</Ratio>
    <Open>false</Open>
    <At>2026-03-29T01:30:00.250+05:30</At>
    <Time>23:59:00Z</Time>
    <Year>2026</Year>
    <Lasts>PT1H30M</Lasts>
    <Key>AAEC/w==</Key>
    <Hex>00FF</Hex>
    <URL>https://example.org/yard</URL>
    <Default>none</Default>
    <Empty></Empty>
    <Kind>night train</Kind>
    <Kind>freight</Kind>
    <Mix>freight freight</Mix>
    <Row>3 1 2</Row>
    <Row>9</Row>
    <Unknown xsi:nil="true"/>
    <Maybe xsi:nil="true"/>
    <Gap>before</Gap>
    <Gap xsi:nil="true"/>
    <Gap>after</Gap>
  </Values>
  <Shunt by="v3" past="v2 v1"><Pulls>v2</Pulls><Pulls>v1</Pulls></Shunt>
  <Coach id="v1"><Axles>4</Axles></Coach>
  <Vehicle id="v2"/>
  <Wagon id="v3"><Axles>2</Axles></Wagon>
  <Vehicle id="v4" xsi:type="Wagon"><Axles>6</Axles></Vehicle>
  <Spare xsi:nil="true"/>
  <Spare id="v5"/>
  <Standby xsi:nil="true"/>
  <Route><From>Basel</From><Via>Olten</Via><To>Bern</To></Route>
  <Route><Via>Thun</Via></Route>
  <Log>
    <Delay>5</Delay>
    <Arrived>2026-01-01T10:00:01Z</Arrived>
    <Coupled id="v6" xsi:type="Wagon"><Axles>8</Axles></Coupled>
    <Delay>5</Delay>
  </Log>
  <Notice>Mind <Em>the</Em> gap<Em>!</Em></Notice>
  <Fee>0.50</Fee>
  <Link><Slot track="9"/><List size="1"/><Shape>Y</Shape></Link>
  <crew:Member><Name xmlns="">Ada</Name></crew:Member>
  <Anything>plain</Anything>
  <Anything x:note="1"><x:Part>nested</x:Part></Anything>
  <Anything xsi:type="Slot" track="4"/>
  <Extensions x:version="2">
    <x:Own a="b">text</x:Own>
    <crew:Badge>12</crew:Badge>
    <crew:Member><Name xmlns="">Bo</Name></crew:Member>
  </Extensions>
</Yard>
