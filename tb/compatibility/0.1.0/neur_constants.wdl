// pulsesim wdl neur_constants.wdl --part neur
// The thesis's Figure 6.37: inside the chip, constant encoder k gives a density of 1/k.

Input clk, rst, rw, addr(4:0), in(15:0), ud(16:0);
Output u_constants.fraction_o(17:2);

FRAMES = 1000;

// There are no arrays, so a variable holds four counts of 16 bits.
int spread(signal four(3:0))
{
    return four(0) | four(1) << 16 | four(2) << 32 | four(3) << 48;
}

void check(int counts, int first)
{
    for (k = first; k < first + 4; k++) {
        ones = counts(15:0);
        counts >>= 16;
        Print("stream", k, "is high in", ones, "of", FRAMES, "frames");

        // Within four standard deviations of a binomial count, all scaled by k and squared.
        error = k * ones - FRAMES;
        Expect(error * error, 0, 16 * FRAMES * (k - 1));
    }
}

void run(int clocks)
{
    while (clocks--) clkPulse(clk);
}

main()
{
    clk = 1;
    rst = rw = 0;
    for (addr = 0; addr <= 16; addr++) run(1);
    rst = rw = 1;
    run(12);

    int from2, from6, from10, from14;
    for (frame = 0; frame < FRAMES; frame++) {
        run(12);
        from2 += spread(u_constants.fraction_o(5:2));
        from6 += spread(u_constants.fraction_o(9:6));
        from10 += spread(u_constants.fraction_o(13:10));
        from14 += spread(u_constants.fraction_o(17:14));
    }
    check(from2, 2);
    check(from6, 6);
    check(from10, 10);
    check(from14, 14);
}
