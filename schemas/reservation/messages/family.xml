<?xml version="1.0" encoding="UTF-8"?>
<Reservation xmlns="https://example.org/reservation" state="HELD">
  <Header>
    <Locator>R4T8ZD</Locator>
    <Created>2027-04-12T18:05:41+02:00</Created>
    <Contact><Mail>family@example.org</Mail></Contact>
  </Header>
  <RailLeg operator="1080" comfort="2">
    <Board>
      <Stop><Country>DE</Country><LocalCode>20347</LocalCode></Stop>
      <Day>2027-07-03</Day>
      <Clock>07:34:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>AT</Country><LocalCode>01187</LocalCode></Stop>
      <Day>2027-07-03</Day>
      <Clock>09:18:00+02:00</Clock>
    </Alight>
    <ServiceNo>81</ServiceNo>
    <Place><Car>12</Car><SeatNo>45</SeatNo><Occupant>C2002</Occupant></Place>
    <Place><Car>12</Car><SeatNo>46</SeatNo><Occupant>C2001</Occupant></Place>
  </RailLeg>
  <RailLeg operator="1181" comfort="2">
    <Board>
      <Stop><Country>AT</Country><LocalCode>01187</LocalCode></Stop>
      <Day>2027-07-03</Day>
      <Clock>11:24:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>IT</Country><LocalCode>02026</LocalCode></Stop>
      <Day>2027-07-03</Day>
      <Clock>13:27:00+02:00</Clock>
    </Alight>
    <ServiceNo>85</ServiceNo>
    <Place><Car>7</Car><SeatNo>21</SeatNo><Occupant>C2002</Occupant></Place>
    <Place><Car>7</Car><SeatNo>22</SeatNo><Occupant>C2001</Occupant></Place>
  </RailLeg>
  <RoadLeg operator="3270">
    <Board>
      <Stop><Country>IT</Country><LocalCode>02026</LocalCode></Stop>
      <Day>2027-07-03</Day>
      <Clock>14:00:00+02:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>IT</Country><LocalCode>02216</LocalCode></Stop>
    </Alight>
    <Route>B 201</Route>
  </RoadLeg>
  <Party size="2">
    <Traveller ptc="ADT">
      <CustomerNo>C2002</CustomerNo>
      <Surname>Family B</Surname>
      <Forename>Given B</Forename>
      <Born>1985-06-21</Born>
    </Traveller>
    <Traveller ptc="CHD">
      <CustomerNo>C2001</CustomerNo>
      <Surname>Family B</Surname>
      <Forename>Given C</Forename>
      <Born>2019-11-03</Born>
    </Traveller>
  </Party>
  <Settlement>
    <TotalEuro>187.50</TotalEuro>
    <Form>CC</Form>
    <PayerRef>tok-5f2c91</PayerRef>
  </Settlement>
  <Remark>Seats side by side &amp; near the luggage rack, please.</Remark>
</Reservation>
