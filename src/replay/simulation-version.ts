/**
 * Only code with a recording's own version verifies it. Raise this with any change that lets the same input give
 * another world or hash: a rule, a component, or what a table means. Recordings that name no version have 1.
 */
export const SIMULATION_VERSION = 2;
