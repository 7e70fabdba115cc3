-- Whether an open effect stays as it is until a person decides: it has failed, or it is ambiguous and `verify` is not asking.
create or replace function signalbox.awaits_decision(f signalbox.open_effects) returns boolean
language sql stable as $$
    select f.status = 'failed' or f.status = 'ambiguous' and not exists (
        select from signalbox.open_failures o join signalbox.channel_verifications v on v.id = o.subject_id
        where o.effect_id = f.effect_id and v.broken is null and not o.absent
          and least(o.ask_from, o.at) > signalbox.statement_time() - v.ask_for and o.ask_from is not null)
$$;
