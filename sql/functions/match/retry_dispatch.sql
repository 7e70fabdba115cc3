-- Operator: dispatches events again whose dispatch failed. Returns how many went through this time.
-- The matcher then offers those to the waits.
create or replace function signalbox.retry_dispatch(p_event_ids uuid[], p_by text default null, p_note text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_tried   uuid[];
    v_id      uuid;
    v_error   text;
    v_through integer := 0;
begin
    perform signalbox.keep_definitions(), signalbox.wake_workers();
    perform from signalbox.dispatch_failures where event_id = any (p_event_ids) and state = 'failed' order by event_id for update;
    v_tried := array(select id from signalbox.events where id = any (p_event_ids) and dispatch_state = 'failed' order by seq);
    foreach v_id in array v_tried loop
        v_error := signalbox.try_fan_out(array[v_id], '{route,task}');
        if v_error is null then
            update signalbox.dispatch_failures set state = 'retried', waits_due = true, settled_at = signalbox.now() where event_id = v_id;
            v_through := v_through + 1;
        else
            update signalbox.dispatch_failures set error = v_error, failed_at = signalbox.now() where event_id = v_id;
        end if;
    end loop;
    perform signalbox.audit_many(p_by, 'retry dispatch', 'events', v_tried::text[], p_note);
    return v_through;
end
$$;
