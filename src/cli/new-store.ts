import { Option } from 'commander';

/** For the commands that may create a store. */
export const newStoreOption = (): Option =>
  new Option('--new-store', "create a store even though an earlier one's backups are there");
