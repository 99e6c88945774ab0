<Ping xmlns="urn:depot">a root with no members</Ping>
