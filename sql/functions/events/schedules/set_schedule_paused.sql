-- Operator: pauses or resumes a schedule. The ticks of a pause are not made up for.
create or replace function signalbox.set_schedule_paused(p_name text, p_paused boolean, p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_now timestamptz := signalbox.now();
    v_by  text;
begin
    perform signalbox.hold_schedule(p_name);
    v_by := signalbox.audit(p_by, case when p_paused then 'pause schedule' else 'resume schedule' end, p_name, p_note);
    update signalbox.schedule_states
    set paused_by = case when p_paused then v_by end, planned_at = v_now, stuck_at = null,
        next_at = case when not p_paused then coalesce(next_at, signalbox.next_tick(settings, v_now)) end
    where name = p_name;
end
$$;
