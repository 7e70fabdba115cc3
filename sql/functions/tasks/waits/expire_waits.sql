-- Ends up to p_limit waits whose deadline is p_until or earlier. Each first searches the events that are
-- committed but not dispatched, so it times out only if no event came in time. Returns how many ended.
-- p_backlog gives the time of the oldest queued event by name: a wait that dispatch has yet to reach then stays open.
create or replace function signalbox.expire_waits(p_until timestamptz, p_limit integer default 1000, p_backlog jsonb default null)
returns integer
language plpgsql volatile as $$
declare
    v_due      bigint[];
    v_names    text[];
    v_deadline timestamptz;
    v_pending  uuid[];
begin
    perform signalbox.lock_matcher();
    select array_agg(w.id), array_agg(distinct w.event_name), max(w.deadline) into v_due, v_names, v_deadline
    from (select id, group_ids from signalbox.event_subscriptions s
          where kind = 'wait' and deadline <= p_until and not cancels and branch = 0
            and (p_backlog is null or not exists (select from signalbox.event_subscriptions where id = any (coalesce(s.group_ids, array[s.id]))
                                                    and deadline + '0' >= (p_backlog ->> event_name)::timestamptz))
            and (select true from signalbox.new_waits where subscription_id = s.id) is null
          order by deadline, id limit p_limit for update skip locked) due
    cross join lateral (select * from signalbox.event_subscriptions where id = any (coalesce(due.group_ids, array[due.id])) offset 0) w;
    if v_due is null then
        return 0;
    end if;

    for v_pending in
        select array_agg(id)
        from (select id, row_number() over (order by seq) as n
              from (select e.id, e.seq
                    from signalbox.internal_queue q, signalbox.batch_event_ids(q.emitted_at, q.batch, q.taken) e
                    where q.batch > 0 and q.emitted_at <= v_deadline and q.name = any (v_names)
                    union all
                    select e.id, e.seq
                    from signalbox.dispatch_failures f,
                         lateral (select * from signalbox.event_log where id = f.event_id offset 0) e
                    where (f.state = 'failed' or f.waits_due) and e.name = any (v_names)) undispatched) numbered
        group by n / 2000 order by n / 2000
    loop
        perform signalbox.resume_matched_waits(signalbox.match_probes(signalbox.probe_events(v_pending), v_due));
    end loop;

    perform signalbox.end_waits(v_due, null);
    return cardinality(v_due);
end
$$;
