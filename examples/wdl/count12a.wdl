// pulsesim wdl count12a.wdl --part count12a
// Two frames and then a long reset, with the pin activity of the thesis's Figure 6.16.

Input clk, rst;
Output cnt12a;

void run(int released, int clocks)
{
    rst = released;
    for (clock = 1; clock <= clocks; clock++) {
        clkPulse(clk);
        Expect(cnt12a, released && clock % 12 == 11);
    }
}

main()
{
    Set_Cycle(1000);
    clk = 1;
    run(0, 2);
    run(1, 32);
    run(0, 27);
}
