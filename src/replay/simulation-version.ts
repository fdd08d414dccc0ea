/**
 * A replay is verified only if the recording has this version. Raise it with any change that makes the same input
 * produce a different world or hash: a rule, a component, or what a table means. Recordings without a version are 1.
 */
export const SIMULATION_VERSION = 5;
