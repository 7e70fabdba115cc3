-- What a person, or evidence, made of each effect, in the order of `id`.
create or replace view signalbox.decisions as
select f.effect_key, d.decided_at, d.decided_by, d.decision, d.note, d.evidence, d.source, d.detail, d.id
from signalbox.effect_decisions d
join signalbox.effect_ledger f on f.id = d.effect_id;
