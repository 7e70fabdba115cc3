-- Operator: adds or changes a schedule at run time. After an outage it emits the last tick that it has missed.
create or replace function signalbox.set_schedule(
    p_name text, p_cron text, p_timezone text, p_event text, p_payload jsonb default '{}', p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_zone text := coalesce(p_timezone, 'UTC');
begin
    perform signalbox.check_zone(v_zone);
    if jsonb_typeof(p_payload) <> 'object' then
        raise 'a schedule''s payload is an object, to which scheduled_for is added' using errcode = 'SB400';
    end if;
    perform signalbox.store_schedule(p_name, signalbox.parse_cron(p_cron) || jsonb_build_object(
        'cron', p_cron, 'timezone', v_zone, 'emit', p_event, 'missed', 'last', 'payload', coalesce(p_payload, '{}')), 'run_time');
    perform signalbox.audit(p_by, 'set schedule', p_name, p_note, jsonb_build_object('cron', p_cron, 'timezone', v_zone, 'event', p_event));
end
$$;
