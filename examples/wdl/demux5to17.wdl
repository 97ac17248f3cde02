// pulsesim wdl demux5to17.wdl --part demux5to17
// The thesis's Figure 6.32: of the 32 addresses, only 0 to 16 select a weight.

Input addr(4:0);
Output select(16:0);

main()
{
    Set_Cycle(1000);
    do {
        Simulate;
        Expect(select, addr <= 16 ? 1 << addr : 0);
    } while (++addr != 0);
}
