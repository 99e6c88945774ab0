<?xml version="1.0" encoding="UTF-8"?>
<Reservation xmlns="https://example.org/reservation" state="HELD">
  <Header>
    <Locator>K7Q2MX</Locator>
    <Created>2027-03-01T09:30:00+01:00</Created>
  </Header>
  <RailLeg operator="1183" comfort="2">
    <Board>
      <Stop><Country>IT</Country><LocalCode>01700</LocalCode></Stop>
      <Day>2027-03-15</Day>
      <Clock>08:10:00+01:00</Clock>
    </Board>
    <Alight>
      <Stop><Country>IT</Country><LocalCode>08409</LocalCode></Stop>
      <Day>2027-03-15</Day>
      <Clock>11:20:00+01:00</Clock>
    </Alight>
    <ServiceNo>9611</ServiceNo>
  </RailLeg>
  <Party size="1">
    <Traveller ptc="ADT">
      <CustomerNo>C1001</CustomerNo>
      <Surname>Family A</Surname>
      <Forename>Given A</Forename>
    </Traveller>
  </Party>
  <Settlement>
    <TotalEuro>49.90</TotalEuro>
  </Settlement>
</Reservation>
