// pulsesim wdl prbs27.wdl --part prbs27
// Fifty steps of the PRBS from reset, twice, with the pin activity of the thesis's Figure 6.5.

Input ck4, rst;
Output p(27:1);

void from_reset(int steps)
{
    rst = 0;
    clkPulse(ck4);
    rst = 1;
    Expect(p, 0x7FFFFFF);

    while (steps-- > 0) {
        before = p(26:1);
        feedback = p(22) ^ p(25) ^ p(26) ^ p(27);
        clkPulse(ck4);
        Expect(p(27:2), before);
        Expect(p(1), feedback);
    }
}

main()
{
    Set_Cycle(1000);
    ck4 = rst = 1;
    clkPulse(ck4);

    for (round = 0; round < 2; round++) {
        from_reset(50);
        Expect(p, 0x680003F);
    }
}
