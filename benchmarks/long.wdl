// A long replay of the whole chip: 17 held weights and changing inputs for 200,000 clocks.
Input clk, rst, rw, addr(4:0), in(15:0), ud(16:0);
Inout init(11:0);
Output out, sumout;

main()
{
    clk = 1;
    for (i = 0; i < 200000; i++) {
        rst = rw = i > 17;
        addr = i % 32;
        if (i <= 17) init = 211 * i;
        in = (i / 12 * 40503) & 0xFFFF;
        ud = ~ud;
        clkPulse(clk);
    }
}
