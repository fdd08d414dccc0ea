/** Returns a function that runs a line as the shell does, or as that account does on the console, and returns the reply. */
export const commandsOn =
  (shard, account?: string) =>
  async (line: string): Promise<string> => {
    const caller = account ? { source: 'console', account, address: '' } : { source: 'shell', name: 'op', level: 3 };
    const { lines, ok } = await shard.run(shard.realm.commands.execute(caller, line));
    return `${ok ? '' : 'refused: '}${lines.join('\n')}`;
  };
