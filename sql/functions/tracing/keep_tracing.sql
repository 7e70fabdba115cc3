-- Has spans queued for the next minute, for a worker that exports them.
create or replace function signalbox.keep_tracing(p_ratio float8, p_follows_parent boolean) returns void
language sql volatile set lock_timeout = '1s' as $$
    insert into signalbox.tracing values (statement_timestamp() + interval '1 minute', p_ratio, p_follows_parent)
    on conflict (is_the_row) do update set (until, ratio, follows_parent) = (excluded.until, excluded.ratio, excluded.follows_parent)
$$;
