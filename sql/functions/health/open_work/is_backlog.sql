-- Whether work that waits for this would go on at once if the engine could let it. Other work waits for its own reasons.
create or replace function signalbox.is_backlog(p_waits_for text) returns boolean
language sql immutable as $$
    select p_waits_for not in ('time', 'event', 'reply', 'child', 'digest', 'running')
$$;
