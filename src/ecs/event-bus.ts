type OfKind<Event, Kind> = Extract<Event, { readonly kind: Kind }>;

const NONE: readonly never[] = [];

/** One tick's events. A listener hears each as it is emitted, and a system can read them in a batch afterwards. */
export class EventBus<Event extends { readonly kind: string }> {
  /** In the order of emission. */
  readonly all: Event[] = [];
  private readonly byKind = new Map<string, Event[]>();
  private readonly listeners = new Map<string, ((event: Event) => void)[]>();

  on<Kind extends Event['kind']>(kind: Kind, listener: (event: OfKind<Event, Kind>) => void): void {
    this.listeners.set(kind, [...(this.listeners.get(kind) ?? NONE), listener as (event: Event) => void]);
  }

  emit(event: Event): void {
    this.all.push(event);
    const others = this.byKind.get(event.kind);
    if (others) others.push(event);
    else this.byKind.set(event.kind, [event]);
    for (const listener of this.listeners.get(event.kind) ?? NONE) listener(event);
  }

  of<Kind extends Event['kind']>(kind: Kind): readonly OfKind<Event, Kind>[] {
    return (this.byKind.get(kind) ?? NONE) as readonly OfKind<Event, Kind>[];
  }

  clear(): void {
    this.all.length = 0;
    for (const events of this.byKind.values()) events.length = 0;
  }
}
