-- Operator: ends a wait with an event of the awaited name, whether the filter takes it or not.
create or replace function signalbox.resume_wait(
    p_execution_id uuid, p_step text, p_event_id uuid, p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_wait signalbox.event_subscriptions;
    v_held bigint[];
    v_name text;
begin
    v_held := signalbox.hold_waits(array(
        select id from signalbox.event_subscriptions where execution_id = p_execution_id and step = p_step));
    select * into v_wait from signalbox.event_subscriptions where id = any (v_held)
    order by event_name is distinct from (select name from signalbox.event_log where id = p_event_id), branch limit 1;
    if not found then
        raise 'the execution % is not waiting at the step "%"', p_execution_id, p_step using errcode = 'SB409';
    end if;
    select name into v_name from signalbox.event_log where id = p_event_id for key share;
    if not found then
        raise 'there is no event %', p_event_id using errcode = 'SB404';
    elsif v_name <> v_wait.event_name then
        raise 'the step "%" waits for %, but that event is %', p_step, v_wait.event_name, v_name using errcode = 'SB400';
    end if;
    perform signalbox.end_waits(array[v_wait.id], array[p_event_id]), signalbox.wake_workers(),
            signalbox.audit(p_by, 'resume wait', p_execution_id::text, p_note, jsonb_build_object('step', p_step, 'event_id', p_event_id));
end
$$;
