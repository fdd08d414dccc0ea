// For `aushard bench tick --behaviours bench/behaviours`: the library's behaviour, on every monster of the benchmark.
import { attach } from 'aushard';
import attackOnSight from '../../content/behaviours/attack-on-sight.ts';

export default attach(attackOnSight, { monsters: [450] });
