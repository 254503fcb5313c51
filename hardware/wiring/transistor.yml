# For a load that draws too much for a pin. R2 keeps it off while the pin floats.
connectors:
  Pi: *pi
  R1: {<<: *inline, type: 1 kΩ}
  R2: {<<: *inline, type: 10 kΩ}
  transistor: {<<: *part, mpn: PN2222A, pinlabels: [emitter, base, collector]}
  load:
    <<: *part
    type: Magnetic buzzer
    pinlabels: [plus, minus]
    notes: A 1N4148 diode across it, stripe to plus

cables:
  W1: {<<: *wires, colors: [RD, OG, BK, BK]}
  W2: {<<: *wires, colors: [OG, BK]}
  W3: {<<: *wires, colors: [BU]}

connections:
  - [Pi: 17, W1: 1, load: plus]
  - [Pi: GPIO12, W1: 2, R1, W2: 1, transistor: base]
  - [Pi: 34, W1: 3, R2, W2: 2, transistor: base]
  - [Pi: 34, W1: 4, transistor: emitter]
  - [transistor: collector, W3: 1, load: minus]
