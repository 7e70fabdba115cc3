-- Makes parked jobs due, unless they still stand in line or their cancel_on has yet to look back. Waking one too early
-- does no harm: its step parks it again. Returns those that someone has locked, perhaps to park them.
create or replace function signalbox.wake_jobs(p_ids uuid[]) returns uuid[]
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_free uuid[] := array(select execution_id from signalbox.jobs where execution_id = any (p_ids) for update skip locked);
begin
    update signalbox.jobs j
    set (waits_for, run_at, waiting_since) = (
        select case when due_at > v_now then 'time' else 'worker' end, due_at, case when due_at > v_now then v_now end
        from greatest(v_now, case when started then signalbox.end_of_sleep(j.execution_id) end) due_at)
    where execution_id = any (v_free) and waits_for in ('reply', 'child', 'slot', 'cancel_on')
      and (select in_line from signalbox.slots where execution_id = j.execution_id) is not true
      and (select true from signalbox.event_subscriptions s
           where execution_id = j.execution_id
             and (select true from signalbox.new_waits where subscription_id = s.id) limit 1) is null;
    return array(select execution_id from signalbox.jobs
                 where execution_id = any (array(select unnest(p_ids) except select unnest(v_free))));
end
$$;
