/**
 * Gives each call of a conversation an id that its recipient takes. An id depends only on the calls before it,
 * so a conversation that grows keeps its prefix.
 */
export class CallIds {
  private readonly used = new Set<string>();
  private unanswered: { given: string; sent: string }[] = [];

  startTurn(): void {
    this.unanswered = [];
  }

  /** A server gets its own ids back, since some models read meaning into them, unless it repeated one. */
  ofCall(given: string, isOwn: boolean): string {
    const sent = isOwn && !this.used.has(given) ? given : this.neutralId();
    this.used.add(sent);
    this.unanswered.push({ given, sent });
    return sent;
  }

  ofResult(given: string): string {
    const call = this.unanswered.find((candidate) => candidate.given === given);
    this.unanswered = this.unanswered.filter((other) => other !== call);
    return call?.sent ?? given;
  }

  /** Nine letters and digits, which is the strictest rule that a provider has (Mistral's). */
  private neutralId(): string {
    return `call${String(this.used.size).padStart(5, '0')}`;
  }
}
