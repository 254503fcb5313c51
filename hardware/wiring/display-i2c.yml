# The default display. An SSD1309 does not start until the table has pulsed its reset pin.
connectors:
  Pi: *pi
  display:
    <<: *display
    notes: Both links on its back moved to I2C

cables:
  W1: {<<: *wires, colors: [RD, BK, BU, YE, OG, GN, WH], notes: 30 cm at most}

connections:
  - [Pi: [1, 6, GPIO2, GPIO3, 9, 9, GPIO25], W1: [1-7], display: [VCC, GND, DIN, CLK, CS, DC, RST]]
