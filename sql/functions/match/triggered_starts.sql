-- The executions that matched task triggers call for.
create or replace function signalbox.triggered_starts(p_matches signalbox.event_match[]) returns signalbox.wanted_start[]
language plpgsql stable as $$
begin
    return array(
        with triggers as materialized (
            select id, task_id from signalbox.event_subscriptions
            where id = any (array(select distinct subscription_id from unnest(p_matches) where kind = 'task'))
        )
        select row(t.task_id, m.event_id, m.emitted_at, m.seq)::signalbox.wanted_start
        from unnest(p_matches) m join triggers t on t.id = m.subscription_id);
end
$$;
