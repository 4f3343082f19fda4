import type { Attachment } from 'svelte/attachments';

const NEAR_PX = 40;

/** Keeps a scrolling box at its end as it grows, unless the reader has scrolled away from there. */
export const followEnd: Attachment<HTMLElement> = (box) => {
  let following = true;
  let lastTop = 0;
  const note = () => {
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_PX;
    following = atEnd || (following && box.scrollTop >= lastTop);
    lastTop = box.scrollTop;
  };
  const follow = () => {
    if (following) box.scrollTop = box.scrollHeight;
  };
  const growth = new MutationObserver(follow);
  growth.observe(box, { childList: true, subtree: true });
  box.addEventListener('scroll', note);
  follow();
  return () => {
    growth.disconnect();
    box.removeEventListener('scroll', note);
  };
};
