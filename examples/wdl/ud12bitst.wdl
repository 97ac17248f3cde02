// pulsesim wdl ud12bitst.wdl --part ud12bitst
// Into each limit stop and out again, with the pin activity of the thesis's Figure 6.23.

Input clk, ld, ud, in(11:0);
Output cntout(11:0);

weight = 0;  // what the counter should hold

void load(int value)
{
    in = weight = value;
    ld = 1;
    clkPulse(clk);
    ld = 0;
    Expect(cntout, weight);
}

void count(int clocks)
{
    for (; clocks > 0; clocks--) {
        if (ud && weight < 2047) weight++;
        if (!ud && weight > -2048) weight--;
        clkPulse(clk);
        Expect(cntout, weight);
    }
}

void bounce(int start, int stop)
{
    load(start);
    count(10);
    Expect(cntout, stop);
    Toggle(ud);
    count(5);
    Expect(cntout, start);
}

main()
{
    Set_Cycle(1000);
    clk = ud = 1;
    load(0);
    bounce(2042, 2047);
    bounce(-2043, -2048);
}
