-- Ends each matched wait with the earliest of its events. Returns how many. Needs the matcher lock.
-- A wait that an operator's transaction holds becomes new again: if that rolls back, the wait finds the event by
-- looking back, and takes no later one meanwhile.
create or replace function signalbox.resume_matched_waits(p_matches signalbox.event_match[]) returns integer
language plpgsql volatile as $$
declare
    v_waits  bigint[];
    v_events uuid[];
begin
    with earliest as materialized (
        select subscription_id, event_id,
               (select true from signalbox.event_subscriptions where id = m.subscription_id for update skip locked) as is_free
        from (select distinct on (subscription_id) subscription_id, event_id
              from unnest(p_matches) where kind = 'wait' order by subscription_id, seq) m
        where (select true from signalbox.new_waits where subscription_id = m.subscription_id) is null
    ), held as (
        insert into signalbox.new_waits select subscription_id from earliest where is_free is null
    )
    select array_agg(subscription_id), array_agg(event_id) into v_waits, v_events from earliest where is_free;
    return signalbox.end_waits(v_waits, v_events)
           + case when exists (select from unnest(p_matches) where kind in ('choice', 'cancel')) then signalbox.resume_choices(p_matches) else 0 end;
end
$$;
