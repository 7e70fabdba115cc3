-- resume_matched_waits for the waits that are one of several: the earliest event of any ends them all. A cancel_on that
-- is matched leaves a note. Needs the matcher lock.
create or replace function signalbox.resume_choices(p_matches signalbox.event_match[]) returns integer
language plpgsql volatile as $$
declare
    v_waits  bigint[];
    v_events uuid[];
begin
    insert into signalbox.execution_notes (execution_id, what, event_id, reason)
    select s.execution_id, 'cancel', m.event_id, format('cancelled by the event %s', s.event_name)
    from unnest(p_matches) m, lateral (select * from signalbox.event_subscriptions where id = m.subscription_id offset 0) s
    where m.kind = 'cancel' order by m.seq;

    with earliest as materialized (
        select *, (select true from signalbox.event_subscriptions where id = m.group_ids[1] for update skip locked) as is_free
        from (select distinct on (s.group_ids) s.group_ids, subscription_id, event_id
              from unnest(p_matches) m, lateral (select group_ids from signalbox.event_subscriptions where id = m.subscription_id offset 0) s
              where m.kind = 'choice' order by s.group_ids, m.seq) m
        where (select true from signalbox.new_waits where subscription_id = m.group_ids[1]) is null
    ), held as (
        insert into signalbox.new_waits select unnest(group_ids) from earliest where is_free is null on conflict do nothing
    )
    select array_agg(subscription_id), array_agg(event_id) into v_waits, v_events from earliest where is_free;
    return signalbox.end_waits(v_waits, v_events);
end
$$;
