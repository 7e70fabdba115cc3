-- Makes parked jobs due, unless they still stand in line or their cancel_on has yet to look back. Waking one too early
-- does no harm: its pass parks it again. Returns those that are running or locked, and so may be parked yet.
create or replace function signalbox.wake_jobs(p_ids uuid[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_free uuid[] := array(select execution_id from signalbox.jobs where execution_id = any (p_ids) and token is null for update skip locked);
begin
    -- One that is due already gets a new row version too. A claim that began before the news then passes over it.
    update signalbox.jobs j
    set (waits_for, run_at, waiting_since) = (
        select case when wakes then 'worker' when is_parked then coalesce(line, j.waits_for) else j.waits_for end,
               case when wakes then least(j.run_at, v_now) else j.run_at end, case when not wakes then j.waiting_since end
        from (select j.waits_for in ('reply', 'child', 'event', 'slot', 'rate_limit', 'cancel_on') as is_parked,
                     (select * from signalbox.line_of(j.execution_id)) as line offset 0) stands,
             lateral (select is_parked and line is null
                             and (select true from signalbox.event_subscriptions s
                                  where execution_id = j.execution_id and cancels
                                    and (select true from signalbox.new_waits where subscription_id = s.id) limit 1) is null as wakes offset 0) next)
    where execution_id = any (v_free);
    return array(select execution_id from signalbox.jobs
                 where execution_id = any (array(select unnest(p_ids) except select unnest(v_free))));
end
$$;
