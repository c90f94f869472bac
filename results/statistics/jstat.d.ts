/** The package ships no types; this is the part that we use. */
declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    chisquare: { inv(probability: number, degreesOfFreedom: number): number };
    normal: {
      cdf(value: number, mean: number, standardDeviation: number): number;
      inv(probability: number, mean: number, standardDeviation: number): number;
    };
  };
  export default jStat;
}
