<?xml version="1.0" encoding="UTF-8"?>
<Reservation xmlns="https://example.org/reservation" state="HELD">
  <Header>
    <Locator>W9H3LB</Locator>
    <Created>2027-05-20T07:48:12Z</Created>
    <Contact><Mail>assistance@example.org</Mail></Contact>
  </Header>
  <RoadLeg operator="3881">
    <Board>
      <Stop><Country>CH</Country><LocalCode>01026</LocalCode></Stop>
      <Day>2027-06-08</Day>
      <Clock>09:05:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>CH</Country><LocalCode>01008</LocalCode></Stop>
      <Day>2027-06-08</Day>
      <Clock>09:25:00+02:00</Clock>
    </Alight>
    <Route>10</Route>
  </RoadLeg>
  <RailLeg operator="1187" comfort="1">
    <Board>
      <Stop><Country>CH</Country><LocalCode>01008</LocalCode></Stop>
      <Day>2027-06-08</Day>
      <Clock>10:29:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>FR</Country><LocalCode>68600</LocalCode></Stop>
      <Day>2027-06-08</Day>
      <Clock>13:42:00+02:00</Clock>
    </Alight>
    <ServiceNo>9768</ServiceNo>
    <Place><Car>1</Car><SeatNo>11A</SeatNo><Occupant>C3001</Occupant></Place>
  </RailLeg>
  <Party size="2">
    <Traveller ptc="SRC">
      <CustomerNo>C3001</CustomerNo>
      <Surname>Family D</Surname>
      <Forename>Given D</Forename>
      <Born>1949-02-14</Born>
      <SpecialRequest code="PORT"/>
      <SpecialRequest code="WCHR"/>
    </Traveller>
    <Traveller ptc="ADT">
      <CustomerNo>C3002</CustomerNo>
      <Surname>Family E</Surname>
      <Forename>Given E</Forename>
      <SpecialRequest code="BLND"/>
    </Traveller>
  </Party>
  <Settlement>
    <TotalEuro>264.00</TotalEuro>
    <Form>INV</Form>
    <PayerRef>AC-004417</PayerRef>
  </Settlement>
  <Remark>Meet at the café by platform 8.</Remark>
</Reservation>
