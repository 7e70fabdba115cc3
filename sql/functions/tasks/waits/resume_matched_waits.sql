-- Ends each matched wait with the earliest of its events. Returns how many. Needs the matcher lock.
-- A wait that an operator's transaction holds becomes new again: if that rolls back, the wait finds the event by
-- looking back, and takes no later one meanwhile.
create or replace function signalbox.resume_matched_waits(p_matches signalbox.event_match[]) returns integer
language plpgsql volatile as $$
declare
    v_waits  bigint[];
    v_events uuid[];
    v_ended  integer;
begin
    select array_agg(subscription_id), array_agg(event_id) into v_waits, v_events
    from (select distinct on (subscription_id) subscription_id, event_id
          from unnest(p_matches) where kind = 'wait' order by subscription_id, seq) m
    where (select true from signalbox.new_waits where subscription_id = m.subscription_id) is null;

    v_ended := signalbox.end_free_waits(v_waits, v_events);
    if v_ended is null then
        with earliest as materialized (
            select *, (select true from signalbox.event_subscriptions where id = m.subscription_id for update skip locked) as is_free
            from unnest(v_waits, v_events) m(subscription_id, event_id)
        ), held as (
            insert into signalbox.new_waits select subscription_id from earliest where is_free is null
        )
        select array_agg(subscription_id), array_agg(event_id) into v_waits, v_events from earliest where is_free;
        v_ended := signalbox.end_waits(v_waits, v_events);
    end if;
    return v_ended
           + case when exists (select from unnest(p_matches) where kind in ('choice', 'cancel')) then signalbox.resume_choices(p_matches) else 0 end;
end
$$;
