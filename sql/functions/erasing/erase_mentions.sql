-- Takes words out of the texts that belong to no one event: what channels, problems and findings quote of a reply, what
-- operators wrote, schedules that were set at run time, and the quarantine.
create or replace function signalbox.erase_mentions(p_words text[]) returns void
language plpgsql volatile as $$
declare
    e          signalbox.erasure := signalbox.erasure_of(p_words);
    -- Only a first sieve, so a wildcard in a word does no harm.
    v_patterns text[] := array(select '%' || replace(lower(word), '\', '_') || '%' from unnest(p_words) word);
    v_place    record;
begin
    for v_place in
        select * from (values
            ('channel_states', 'last_error'), ('channel_states', 'pause_reason'), ('broken_checks', 'reason'),
            ('open_failures', 'cause'), ('tallies', 'cause'), ('finding_log', 'message'), ('acknowledgements', 'note'),
            ('audit_log', 'note'), ('effect_decisions', 'note'), ('channel_mutes', 'note'), ('execution_retries', 'note'),
            ('open_effects', 'reason'), ('quarantined_deliveries', 'reason'), ('quarantined_deliveries', 'cause')) places(name, text)
    loop
        execute format('update signalbox.%1$I set %2$I = signalbox.erased_text(%2$I, $1) where lower(%2$I) like any ($2)',
                       v_place.name, v_place.text) using e, v_patterns;
    end loop;
    update signalbox.audit_log set detail = detail || signalbox.erased_json(detail - '{events,executions,effect_keys}'::text[], e)
    where lower((detail - '{events,executions,effect_keys}'::text[])::text) like any (v_patterns);
    update signalbox.audit_log set subject = signalbox.erased_text(subject, e) where action like '% schedule' and lower(subject) like any (v_patterns);
    update signalbox.schedule_states set settings = jsonb_set(settings, '{payload}', signalbox.erased_json(settings -> 'payload', e))
    where origin = 'run_time' and lower(settings ->> 'payload') like any (v_patterns);
    update signalbox.channel_mutes set filter = signalbox.erased_json(filter, e), predicate = 'strict false'
    where signalbox.erased_json(filter, e) <> filter;
    update signalbox.workers set troubles = array(select signalbox.erased_text(trouble, e) from unnest(troubles) trouble)
    where lower(troubles::text) like any (v_patterns);
    delete from signalbox.throttle_periods where lower(key) like any (v_patterns) and signalbox.erased_text(key, e) <> key;
    update signalbox.quarantined_deliveries
    set headers = signalbox.erased_json(headers, e), body = decode(signalbox.erased_text(encode(body, 'escape'), e), 'escape')
    where lower(headers::text || encode(body, 'escape')) like any (v_patterns);
end
$$;
