// pulsesim wdl comp_iter.wdl --part comp_iter
// Less, greater and equal, with the pin activity of the thesis's Figure 6.12.

Input clk, rst, x, y;
Output r, t;

// After each pair of bits, the verdict is that on the leading bits so far.
void compare(int a, int b)
{
    rst = 0;
    clkPulse(clk);
    rst = 1;
    Expect(r, 0);
    Expect(t, 0);

    for (bit = 3; bit >= 0; bit--) {
        x = a(bit);
        y = b(bit);
        clkPulse(clk);
        Expect(r, a(3:bit) < b(3:bit));
        Expect(t, a(3:bit) > b(3:bit));
    }
}

main()
{
    Set_Cycle(50);
    clk = rst = 1;
    Simulate;
    clkPulse(clk);

    compare(10, 12);
    compare(13, 11);
    compare(5, 5);
}
