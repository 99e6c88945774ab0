<Trip xmlns="urn:trip" Id="7">
  <Title>Night train</Title>
  <Day>2030-05-01</Day>
  <Fare Amount="4.25" Class="1" Kind="F"/>
  <Stop Country="83" Code="08409"/>
  <Leg To="8308409"><Train Value="81"/><Berth>upper</Berth><Place>3-41</Place><Remark>quiet</Remark></Leg>
  <Token>secret</Token>
</Trip>
