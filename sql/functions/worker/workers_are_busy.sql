-- Whether a worker is running, or still has a send or a step in hand. A later release's migration calls this by its name.
create or replace function signalbox.workers_are_busy() returns boolean
language sql volatile as $$
    select exists (select from signalbox.workers where stopped_at is null and seen_at > signalbox.now() - interval '12 seconds')
        or exists (select from signalbox.open_effects where owner is not null and lease_until > signalbox.now())
        or exists (select from signalbox.jobs where token is not null and lease_until > signalbox.now())
$$;
