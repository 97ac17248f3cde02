// pulsesim wdl gaus1.wdl --part gaus1
// The thesis's Figure 6.42: with a fresh input bit on every clock, densities of 0.2, 0.5 and 0.8
// come out inverted, at about 0.87, 0.56 and 0.20.

Input clk, rst, prbs, sumin;
Output t;

SAMPLES = 200;
noise = 1995;

int chance(int percent)
{
    noise = noise * 48271 % 0x7FFFFFFF;
    return noise % 100 < percent;
}

// The output holds for a whole sample, and changes on the edge that ends it.
int sample(int percent)
{
    held = t;
    for (clock = 0; clock < 80; clock++) {
        Expect(t, held);
        prbs = chance(50);
        sumin = chance(percent);
        clkPulse(clk);
    }
    return t;
}

// The margin is three standard deviations of the count.
void measure(int percent, int expected_percent, int margin)
{
    ones = 0;
    for (i = 0; i < SAMPLES; i++) ones += sample(percent);
    Print(percent, "percent in gives", ones, "pulses in", SAMPLES, "samples");
    mean = SAMPLES * expected_percent / 100;
    Expect(ones, mean - margin, mean + margin);
}

main()
{
    Set_Cycle(1000);
    clk = 1;
    rst = 0;
    clkPulse(clk);
    rst = 1;
    Expect(sample(20), 0);  // there is no random number yet

    measure(20, 87, 14);
    measure(50, 56, 21);
    measure(80, 20, 17);
}
