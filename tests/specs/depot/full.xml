<?xml version="1.0" encoding="UTF-8"?>
<x:Depot xmlns:x="urn:depot" xmlns:i="http://www.w3.org/2001/XMLSchema-instance" xmlns:o="urn:other"
         i:schemaLocation="urn:depot depot.xsd" version="2" code="&lt;&amp;&quot;>" gauges=" 1435  1000 "
         o:mark="a&#10;b&#9;c" xml:lang="de">
  <x:Title>Süd $reader #end \ "𝄞" ]]&gt;</x:Title>
  <x:Title> padded&#13;
  </x:Title>
  <x:Title/>
  <x:Opened i:nil="true"/>
  <Local>007</Local>
  <x:Address><x:Town>Basel</x:Town><x:Zone>N.12</x:Zone></x:Address>
  <x:Item id="ü 1/a+b"><x:Length>12.50</x:Length><x:Item><x:Item id="2"/></x:Item></x:Item>
  <x:Item><x:Length>3.5</x:Length></x:Item>
  <x:Wagon number="9"/>
  <x:Handcart>blue</x:Handcart>
  <x:Wagon/>
  <x:Repair track="ü 1/a+b"><x:Item count="2">wheel</x:Item><x:Item>axle</x:Item></x:Repair>
  <x:Wash>outside</x:Wash>
  <x:Repair i:type="x:UrgentJob"><x:Item/><x:Due>2027-01-02T03:04:05</x:Due><x:Item>spare</x:Item></x:Repair>
  <x:Repair i:nil="true"/>
  <x:Notice>Mind <!-- cut -->the <x:B>gap</x:B><x:B>twice</x:B> please</x:Notice>
  <x:Secret id="hidden"><x:Item id="deeper"/></x:Secret>
  <x:Anything>plain</x:Anything>
  <x:Anything a="1"><x:Wagon number="markup"/></x:Anything>
  <x:Extensions><x:Item id="markup"/><o:Thing o:b="2">text<Bare/></o:Thing></x:Extensions>
</x:Depot>
