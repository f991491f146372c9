import { entryAnswered } from '../glance.ts';
import type { Post } from './post.ts';

// No client can cancel a request of Sluice's own, and others wait behind it.
const PRIVATE_MILLISECONDS = 30_000;

/** The requests that have had no answer, by id. */
export class Awaited {
  private readonly byId = new Map<string, Post>();

  get posts(): Post[] {
    return [...this.byId.values()];
  }

  add(post: Post): void {
    for (const id of post.open) this.byId.set(id, post);
    if (post.isPrivate) setTimeout(() => this.closeAll(post), PRIVATE_MILLISECONDS).unref();
  }

  /** The request that an answer or a cancellation names, and its id as the client wrote it. */
  find(named: string | undefined): { id: string; post: Post } | undefined {
    const entry = named && entryAnswered(this.byId, named);
    return entry ? { id: entry[0], post: entry[1] } : undefined;
  }

  close(post: Post, id: string): void {
    if (this.byId.get(id) === post) this.byId.delete(id);
    post.close(id);
  }

  /** Closes each request of a post, and gives their ids. */
  closeAll(post: Post): string[] {
    const ids = [...post.open];
    for (const id of ids) this.close(post, id);
    return ids;
  }
}
