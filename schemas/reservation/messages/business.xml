<?xml version="1.0" encoding="UTF-8"?>
<Reservation xmlns="https://example.org/reservation" state="HELD">
  <Header>
    <Locator>B2N6VC</Locator>
    <Created>2027-09-06T13:12:00+02:00</Created>
    <Contact><Mail>travel-desk@example.org</Mail></Contact>
  </Header>
  <RailLeg operator="1187" comfort="1">
    <Board>
      <Stop><Country>FR</Country><LocalCode>11300</LocalCode></Stop>
      <Day>2027-09-14</Day>
      <Clock>07:20:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>DE</Country><LocalCode>11068</LocalCode></Stop>
      <Day>2027-09-14</Day>
      <Clock>10:59:00+02:00</Clock>
    </Alight>
    <ServiceNo>9561</ServiceNo>
    <Place><Car>11</Car><SeatNo>63</SeatNo><Occupant>C4001</Occupant></Place>
  </RailLeg>
  <RailLeg operator="1080" comfort="1">
    <Board>
      <Stop><Country>DE</Country><LocalCode>11068</LocalCode></Stop>
      <Day>2027-09-15</Day>
      <Clock>18:56:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>FR</Country><LocalCode>11300</LocalCode></Stop>
      <Day>2027-09-15</Day>
      <Clock>22:52:00+02:00</Clock>
    </Alight>
    <ServiceNo>9550</ServiceNo>
    <Place><Car>9</Car><SeatNo>104</SeatNo><Occupant>C4001</Occupant></Place>
  </RailLeg>
  <Party size="1">
    <Traveller ptc="ADT">
      <CustomerNo>C4001</CustomerNo>
      <Surname>Family F</Surname>
      <Forename>Given F</Forename>
    </Traveller>
  </Party>
  <Settlement>
    <TotalEuro>318.25</TotalEuro>
    <Form>INV</Form>
    <PayerRef>AC-000093</PayerRef>
  </Settlement>
</Reservation>
