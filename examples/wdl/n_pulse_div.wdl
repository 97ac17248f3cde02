// pulsesim wdl n_pulse_div.wdl --part n_pulse_div
// The thesis's Figure 6.38: streams of density 1/2 to 1/17 become 17 streams of density 1/17, of
// which exactly one is high at a time.

Input in(17:2);
Output out(17:1);

noise = 1995;

int one_in(int k)
{
    noise = noise * 48271 % 0x7FFFFFFF;
    return noise % k == 0;
}

void frame()
{
    highest = 1;
    for (k = 2; k <= 17; k++) {
        in(k) = one_in(k);
        if (in(k)) highest = k;
    }
    Simulate;
    Expect(out, 1 << highest - 1);
}

main()
{
    Set_Cycle(24000);
    for (line = 1; line <= 17; line++) {
        ones = 0;
        for (i = 0; i < 1700; i++) {
            frame();
            ones += out(line);
        }
        // The mean is 100, and four standard deviations are 39.
        Expect(ones, 61, 139);
    }
}
