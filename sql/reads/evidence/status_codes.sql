-- The setting status_codes of a :channel.
select settings ->> 'status_codes' as status_codes from signalbox.channels where name = :channel::text
