<Depot xmlns="urn:depot" xmlns:o="urn:other" xmlns:xs="http://www.w3.org/2001/XMLSchema"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" version="2" code="é">
  <Opened>2027-01-02</Opened>
  <Local xmlns="">1</Local>
  <Address><Town/><Zone>no pattern</Zone></Address>
  <Wash xsi:type="xs:token">inside</Wash>
  <Anything xsi:type="xs:int">4</Anything>
  <Kind>o:Yard</Kind>
</Depot>
