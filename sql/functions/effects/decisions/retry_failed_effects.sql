-- Queues failed effects again, with their whole schedule. Returns those that it passed over, each with the reason.
create or replace function signalbox.retry_failed_effects(p_effect_keys text[], p_note text default null, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_keys text[] := signalbox.lock_effects(p_effect_keys, '{failed}', p_to_send => true);
begin
    perform signalbox.decide(p_by, 'retry_effects', 'retry', 'operator', v_keys, p_note);
    return query select * from signalbox.passed_over(p_effect_keys, v_keys);
end
$$;
